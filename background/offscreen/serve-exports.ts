export function serveExports(): void {}
