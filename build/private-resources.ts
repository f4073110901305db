import fs from 'node:fs';
import path from 'node:path';
import type { Plugin } from 'vite';

/** crxjs exposes injected scripts to every site. Injection works without that, and sites could detect us by it. */
export function privateResources(outDir: string): Plugin {
  return {
    name: 'stillpage:private-resources',
    closeBundle() {
      const file = path.join(outDir, 'manifest.json');
      if (!fs.existsSync(file)) return;
      const manifest = JSON.parse(fs.readFileSync(file, 'utf8')) as Record<string, unknown>;
      delete manifest.web_accessible_resources;
      fs.writeFileSync(file, JSON.stringify(manifest, null, 2));
    },
  };
}
