export function serveSeries(): void {}
