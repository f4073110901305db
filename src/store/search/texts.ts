import { read } from '../database.ts';

/** The searchable text of each of these versions, a paragraph on each line. */
export async function loadTexts(ids: number[]): Promise<Map<number, string>> {
  if (ids.length === 0) return new Map();
  return read(['details'], async ({ details }) => {
    const load = async (id: number): Promise<[number, string]> => [id, String((await details.get(id))?.text ?? '')];
    return new Map(await Promise.all(ids.map(load)));
  });
}
