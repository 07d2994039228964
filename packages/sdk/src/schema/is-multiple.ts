/** How far a quotient may be from a whole number, so that 0.1 + 0.2 is a multiple of 0.1. */
const TOLERANCE = 1e-6;

/** JSON Schema's `multipleOf`, which is about decimals. In floating point, 19.99 / 0.01 is no whole number. */
export function isMultiple(value: number, step: number): boolean {
  if (step === 0 || !Number.isFinite(value) || !Number.isFinite(step)) return false;
  if (Number.isSafeInteger(value) && Number.isSafeInteger(step)) return value % step === 0;
  const quotient = value / step;
  if (Math.abs(Math.round(quotient) - quotient) <= TOLERANCE) return true;
  // The error of a division grows with the quotient, so a large amount needs exact arithmetic.
  const [a, b] = [decimalOf(value), decimalOf(step)];
  const least = Math.min(a.exponent, b.exponent);
  const scaled = ({ digits, exponent }: Decimal) => digits * 10n ** BigInt(exponent - least);
  return scaled(a) % scaled(b) === 0n;
}

type Decimal = { digits: bigint; exponent: number };

function decimalOf(value: number): Decimal {
  const [mantissa = '', exponent] = value.toExponential().split('e');
  const [whole, fraction = ''] = mantissa.split('.');
  return { digits: BigInt(whole + fraction), exponent: Number(exponent) - fraction.length };
}
