import { randomBytes } from 'node:crypto';
import { createServer, type IncomingMessage } from 'node:http';
import { json } from 'node:stream/consumers';
import { bindLoopback, closeServer } from '../http/loopback.js';

interface Book {
  id: string;
  title: string;
  subject: string;
  loanDays?: number;
}

const BOOKS: readonly Book[] = [
  { id: '1', title: 'The Walled Garden', subject: 'gardens' },
  { id: '2', title: 'Tides and Currents', subject: 'sea' },
  { id: '3', title: 'Lighthouses', subject: 'sea' },
];

/** Serves the API of `samples/library.yaml` on loopback, behind a random key. */
export async function serveLibrary(): Promise<{
  url: string;
  key: string;
  close(): Promise<void>;
}> {
  const key = randomBytes(24).toString('hex');
  const books = BOOKS.map((book) => ({ ...book }));
  const server = createServer((request, response) => {
    if (request.headers['x-api-key'] !== key) return response.writeHead(401).end();
    return answer(request, books).then(
      ([status, body]) =>
        response
          .writeHead(status, { 'content-type': 'application/json' })
          .end(JSON.stringify(body)),
      (error) => response.destroy(error),
    );
  });
  const port = await bindLoopback(server, 0);
  return { url: `http://127.0.0.1:${port}`, key, close: () => closeServer(server) };
}

async function answer(
  request: IncomingMessage,
  books: Book[],
): Promise<[status: number, body?: object]> {
  const { pathname, searchParams } = new URL(request.url ?? '', 'http://127.0.0.1');
  const subject = searchParams.get('subject');
  if (pathname === '/books')
    return [200, { books: books.filter((book) => !subject || book.subject === subject) }];
  const book = books.find(({ id }) => id === pathname.split('/')[2]);
  if (!book) return [404, { error: 'There is no such book.' }];
  if (request.method === 'GET') return [200, book];
  if (request.method === 'DELETE') {
    delete book.loanDays;
    return [204];
  }
  const { days } = Object(await json(request));
  if (!(days >= 1 && days <= 28)) return [422, { error: 'A loan lasts from 1 to 28 days.' }];
  if (book.loanDays) return [409, { error: 'The book is on loan.' }];
  return [201, Object.assign(book, { loanDays: days })];
}
