import type { Turn } from './scripted-model.js';

interface Order {
  id: string;
  customer: string;
  total: number;
  daysLate: number;
}

export const ORDERS: Order[] = Array.from({ length: 500 }, (_, index) => ({
  id: `order-${1000 + index}`,
  customer: `customer-${(index * 37) % 120}`,
  total: 20 + ((index * 7919) % 980),
  daysLate: (index * 13) % 40,
}));

export const PROMPT =
  'orders.json is a list of { id, customer, total, daysLate }. Save each order that is over 30 days late in the knowledge graph, with its customer and total, write their ids to late.txt, and tell me how many there are.';

export const lateOf = (orders: Order[]): Order[] => orders.filter(({ daysLate }) => daysLate > 30);

const SCRIPT = `const file = await tools.filesystem__read_text_file({ path: 'orders.json' });
const late = JSON.parse(file.content[0].text).filter((order) => order.daysLate > 30);
const saved = await tools.memory__create_entities({
  entities: late.map(({ id, customer, total }) => ({ name: id, entityType: 'order', observations: [customer, 'total ' + total] })),
});
const written = await tools.filesystem__write_file({ path: 'late.txt', content: late.map(({ id }) => id).join('\\n') });
return saved.isError || written.isError ? { saved, written } : late.length;`;

const search: Turn = () => [
  'search_tools',
  { query: 'read a text file, create entities in the knowledge graph, write a file', limit: 8 },
];

/** The model reads the rows from the tool's result, and writes those that it keeps into its calls. */
function byHand(call: (name: string, args: object) => ReturnType<Turn>): Turn[] {
  let late: Order[] = [];
  return [
    () => call('filesystem__read_text_file', { path: 'orders.json' }),
    (file) => {
      late = lateOf(JSON.parse(file));
      const entities = late.map(({ id, customer, total }) => ({
        name: id,
        entityType: 'order',
        observations: [customer, `total ${total}`],
      }));
      return call('memory__create_entities', { entities });
    },
    () =>
      call('filesystem__write_file', {
        path: 'late.txt',
        content: late.map(({ id }) => id).join('\n'),
      }),
    () => `${late.length} orders are late.`,
  ];
}

/** Has the turn fail unless the search before it has shown the model every tool of the job. */
function afterSearch([first, ...rest]: Turn[]): Turn[] {
  const checked: Turn = (found) => {
    const unseen = SCRIPT.match(/\w+__\w+/g)?.find((name) => !found.includes(name));
    return unseen || !first ? `The search did not give ${unseen}.` : first(found);
  };
  return [search, checked, ...rest];
}

/** The fewest calls that do the job in each mode, one a turn. */
export const TURNS = {
  plain: () => byHand((name, args) => [name, args]),
  search: () => afterSearch(byHand((name, args) => ['call_tool', { name, arguments: args }])),
  code: () =>
    afterSearch([() => ['run_code', { code: SCRIPT }], (count) => `${count} orders are late.`]),
};
