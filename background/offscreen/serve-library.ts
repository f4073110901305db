export function serveLibrary(): void {}
