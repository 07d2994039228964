import fc from 'fast-check';

/** The text of any JSON number, with the spellings and sizes that a double cannot keep. */
export const jsonNumber: fc.Arbitrary<string> = fc.oneof(
  fc.stringMatching(/^-?(0|[1-9]\d{0,30})(\.\d{1,30})?([eE][+-]?\d{1,4})?$/, { size: 'max' }),
  fc.stringMatching(/^-?(0|[1-9]\d{0,8})(\.0{0,8}\d{1,8})?$/),
  fc.bigInt(-(2n ** 64n), 2n ** 64n).map(String),
  fc.double({ noNaN: true, noDefaultInfinity: true }).map(String),
  fc.constantFrom('-0', '0.0', '1.0', '1E2', '1e400', '-1e400', '1e-400', '9007199254740993'),
);

/** Strings that a scan for numbers could be misled by. */
const jsonString = fc
  .array(fc.oneof(jsonNumber, fc.constantFrom('"', '\\', ':', ',', '[', '}', 'é')), {
    maxLength: 6,
  })
  .map((pieces) => JSON.stringify(pieces.join('')));

/** Compact JSON text with such numbers at any depth. */
export const jsonText: fc.Arbitrary<string> = fc.letrec<{ value: string }>((tie) => ({
  value: fc.oneof(
    { maxDepth: 3 },
    jsonNumber,
    jsonString,
    fc.constantFrom('true', 'false', 'null'),
    fc.array(tie('value'), { maxLength: 4 }).map((items) => `[${items.join()}]`),
    fc
      .array(tie('value'), { maxLength: 4 })
      .map((items) => `{${items.map((item, index) => `"k${index}":${item}`).join()}}`),
  ),
})).value;
