export function serveQueue(): void {}
