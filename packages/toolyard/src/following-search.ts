import type { ToolSearch } from '@toolyard/search';
import type { Follower } from './follower.js';
import type { Toolyard } from './toolyard.js';

/** A search that a reload makes anew when it changes the `search` section or the model. */
export function followingSearch(
  manager: Pick<Toolyard, 'listTools' | 'model'>,
  options: { semantic: boolean | undefined; onWarning(message: string): void },
): { search: ToolSearch; follower: Follower } {
  let current: ToolSearch;
  return {
    search: { find: (query, findOptions) => current.find(query, findOptions) },
    async follower(next, running) {
      const newModel = running && next.get('model') !== running.get('model');
      if (running && !newModel && next.get('search') === running.get('search')) return undefined;
      const model = newModel ? next.get('model')?.model : manager.model;
      const source = { listTools: manager.listTools.bind(manager), model };
      const search = await next.require('search').createSearch(source, options);
      return () => {
        current = search;
      };
    },
  };
}
