/** Hands a file to the browser without the worker. Nothing tells when it is whole on disk. */
export function downloadByLink(content: Blob, fileName: string): void {
  const link = document.createElement('a');
  link.href = URL.createObjectURL(content);
  link.download = fileName;
  link.click();
  URL.revokeObjectURL(link.href);
}
