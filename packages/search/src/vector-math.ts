export function dot(a: Float32Array, b: Float32Array): number {
  let sum = 0;
  for (let i = 0; i < a.length; i++) sum += (a[i] ?? 0) * (b[i] ?? 0);
  return sum;
}

/** The vector with a length of 1, or of 0 if it has no direction. */
export function unit(vector: ArrayLike<number>): Float32Array {
  const copy = Float32Array.from(vector);
  const length = Math.sqrt(dot(copy, copy));
  return copy.map((value) => value / length || 0);
}

/** The sum of vectors, each times its weight. */
export function weightedSum(parts: readonly (readonly [Float32Array, number])[]): Float32Array {
  const sum = new Float32Array(parts.reduce((most, [vector]) => Math.max(most, vector.length), 0));
  for (const [vector, weight] of parts) {
    for (let i = 0; i < vector.length; i++) sum[i] = (sum[i] ?? 0) + weight * (vector[i] ?? 0);
  }
  return sum;
}

/** The highest of the values, or 0 if none is above that. */
export function highest(values: Float32Array): number {
  let most = 0;
  for (let i = 0; i < values.length; i++) most = Math.max(most, values[i] ?? 0);
  return most;
}
