/** @param {{ text: string }} args */
export default async function ({ text }) {
  return { text };
}
