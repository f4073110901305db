import { expect, test } from 'vitest';
import { folderAddress } from './bucket-address.ts';

test.each([
  ['https://s3.test/', 'pages', 'https://s3.test/pages/'],
  ['https://s3.test/', 's3/my pages', 'https://s3.test/s3/my%20pages/'],
  ['https://pages.s3.eu-west-1.aws.test/', 'pages/2026', 'https://pages.s3.eu-west-1.aws.test/2026/'],
  ['https://account.r2.test/pages/', 'pages', 'https://account.r2.test/pages/'],
  ['https://mine.nyc3.spaces.test/', 'mine/2026', 'https://mine.nyc3.spaces.test/2026/'],
  ['https://mine.home.test/', 'mine/2026', 'https://mine.home.test/mine/2026/'],
])('S3 at %s with the bucket %s', async (address, bucket, expected) => {
  const listsBucket = async () => address.includes('nyc3');
  expect((await folderAddress({ address, bucket }, listsBucket)).href).toBe(expected);
});
