import {
  Z_BUF_ERROR,
  Z_NO_FLUSH,
  Z_OK,
  Z_STREAM_END,
  ZStream,
  zlibInflate,
  zlibInflateInit2,
  zlibInflateReset,
} from 'pako';
import { ProblemError } from '../../base/problem.ts';
import { MEGABYTE } from './chunks.ts';
import { requireModestExpansion } from './limits.ts';

const GZIP_WINDOW_BITS = 16 + 15;
const REMEDY = 'Download or copy the file again.';

/**
 * Unpacks every member of a gzip file and checks each one's CRC. Browsers' own decoder rejects a second
 * member, and pako's Inflate class stops at a member that ends with a chunk, so this drives zlib itself.
 */
export async function* gunzip(chunks: AsyncIterable<Uint8Array>): AsyncGenerator<Uint8Array> {
  const stream = new ZStream();
  zlibInflateInit2(stream, GZIP_WINDOW_BITS);
  let inMember = false;
  let packed = 0;
  let expanded = 0;
  for await (const input of chunks) {
    Object.assign(stream, { input, next_in: 0, avail_in: input.length });
    packed += input.length;
    while (stream.avail_in > 0 || (inMember && stream.avail_out === 0)) {
      if (!inMember && input[stream.next_in] === 0) {
        // Some tools pad the file with zeros.
        stream.next_in++;
        stream.avail_in--;
        continue;
      }
      if (stream.avail_out === 0) {
        const size = expanded < MEGABYTE ? MEGABYTE / 8 : MEGABYTE;
        Object.assign(stream, { output: new Uint8Array(size), next_out: 0, avail_out: size });
      }
      const start = stream.next_out;
      const status = zlibInflate(stream, Z_NO_FLUSH);
      if (status !== Z_OK && status !== Z_STREAM_END && status !== Z_BUF_ERROR) {
        throw new ProblemError({ cause: `The gzip data is damaged (${stream.msg}).`, remedy: REMEDY });
      }
      const output = stream.output.subarray(start, stream.next_out);
      inMember = status !== Z_STREAM_END;
      if (!inMember) zlibInflateReset(stream);
      expanded += output.length;
      requireModestExpansion(packed - stream.avail_in, expanded);
      if (output.length > 0) yield output;
    }
  }
  if (inMember) throw new ProblemError({ cause: 'The gzip data ends early: the file is cut off.', remedy: REMEDY });
}
