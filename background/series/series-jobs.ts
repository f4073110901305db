/** Called by the queue whenever a series has no job left that is waiting or running. */
export async function onSeriesJobsEnded(_seriesId: string): Promise<void> {}
