/** The package ships no types. */
declare module 'csstree-validator' {
  export function validate(css: string): { line: number; message: string }[];
}
