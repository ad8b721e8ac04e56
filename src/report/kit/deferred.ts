import { gzipSync } from "node:zlib";
import { Html } from "./html.js";

const CHUNK_BYTES = 500_000;

/** In UTF-8, for one unit of a string's length. */
const MOST_BYTES_A_UNIT = 3;

/** A group of results as markup, in pieces, so that each result can be searched alone. */
export interface Block {
  id: string | undefined;
  head: string;
  results: { id: string; codes: string; lead: string; markup: string }[];
  tail: string;
}

export interface DeferredStore {
  /** `part` is the heading that it stands under. */
  add(block: Block, part: string): void;
  finish(): Html;
}

function packed(data: string | Buffer): string {
  return `<template class="packed">${gzipSync(data, { level: 1 }).toString("base64")}</template>`;
}

/**
 * Packs blocks for the page's script: first an index, which is enough to filter and to follow a
 * link, and then the markup in chunks, which are unpacked only to search or to show. Markup holds
 * no control, so U+0001 ends each block and U+0000 parts its pieces.
 */
export function deferredStore(): DeferredStore {
  const index: unknown[] = [];
  const chunks: string[] = [];
  let pending = Buffer.allocUnsafe(2 * CHUNK_BYTES);
  let [size, blocks] = [0, 0];
  const write = (text: string): void => {
    const most = size + MOST_BYTES_A_UNIT * text.length;
    if (most > pending.length) pending = Buffer.concat([pending], 2 * most);
    size += pending.write(text, size);
  };
  const flush = (): void => {
    chunks.push(packed(pending.subarray(0, size)));
    [size, blocks] = [0, 0];
  };
  return {
    add({ id, head, results, tail }, part): void {
      const [ids, codes] = [results.map((one) => one.id), results.map((one) => one.codes)];
      index.push({ id, part, ids, codes, chunk: chunks.length, at: blocks++ });
      write(`${head}\0${tail}`);
      for (const { lead, markup } of results) write(`\0${lead}\0${markup}`);
      write("\u0001");
      if (size >= CHUNK_BYTES) flush();
    },
    finish(): Html {
      flush();
      return new Html(packed(JSON.stringify(index)) + chunks.join(""));
    },
  };
}
