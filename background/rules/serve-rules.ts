export function serveRules(): void {}
