/** What the package exports. Every name here is kept in later releases. */
export * from './extract/index.ts';
export * from './self-contained-html.ts';
