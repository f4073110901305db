// Runs before anything is installed, so it is plain JavaScript with no dependencies.
import { execSync } from 'node:child_process';
import fs from 'node:fs';

/**
 * @param {string} folder
 * @returns {{ version?: string, dependencies?: Record<string, string>, devDependencies?: Record<string, string> }}
 */
function packageIn(folder) {
  const file = `${folder}/package.json`;
  return fs.existsSync(file) ? JSON.parse(fs.readFileSync(file, 'utf8')) : {};
}

const { dependencies, devDependencies } = packageIn('.');
const wanted = Object.entries({ ...dependencies, ...devDependencies });

if (wanted.some(([name, version]) => packageIn(`node_modules/${name}`).version !== version)) {
  // npm hands its own flags down, and `npm install --global <git URL>` would have this install globally too.
  execSync('npm ci --include=dev --global=false --ignore-scripts --no-audit --no-fund', { stdio: ['ignore', 2, 2] });
}
