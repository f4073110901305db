declare module 'tidy-url/data/rules.js' {
  const lists: { name: string; rules?: string[] }[];
  export default lists;
}
