declare module '@eslint/css-tree/tokenizer';
declare module '@eslint/css-tree/utils';
