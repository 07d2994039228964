const LINE = 'A line of a large file, with "quotes" and a tab\tto be escaped.\n';

/** The name of a tool. Some peers need it to be unique among all servers. */
export function toolName(server: number, tool: string): string {
  return `t${server}_${tool}`;
}

/** The text that the `blob` tool gives. */
export function blobText(bytes: number): string {
  return LINE.repeat(Math.ceil(bytes / LINE.length)).slice(0, bytes);
}

/** The tools of one server: three that work, and the rest of an everyday size, no two alike. */
export function fixtureTools(server: number, count: number): { name: string }[] {
  const tool = (name: string, description: string, properties = {}, required: string[] = []) => ({
    name: toolName(server, name),
    description,
    inputSchema: { type: 'object', properties, required },
  });
  const working = [
    tool('echo', 'Gives the text back.', { text: { type: 'string' } }, ['text']),
    tool('blob', 'Gives a long text.'),
    tool('received', 'Says how many messages this server has received.'),
  ];
  const listed = Array.from({ length: count - working.length }, (_, index) => {
    const table = `table ${server}.${index}`;
    return tool(
      `find_${index}`,
      `Finds the records of ${table} that match a query, and gives them a page at a time.`,
      {
        query: { type: 'string', description: `The words to look for in ${table}.` },
        limit: { type: 'integer', minimum: 1, maximum: 100, description: 'The size of a page.' },
        order: { type: 'string', enum: ['newest', 'oldest', 'best'] },
        tags: { type: 'array', items: { type: 'string' } },
      },
      ['query'],
    );
  });
  return [...working, ...listed];
}
