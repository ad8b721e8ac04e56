import { gunzipSync, inflateRawSync } from "node:zlib";
import { MEGABYTE } from "../../input/bounded.js";
import { quote } from "../../text/printable.js";

export const ARCHIVE_LIMIT_MB = 128;
const TOO_LARGE = `It unpacks to more than ${ARCHIVE_LIMIT_MB} MB.`;
const BLOCK = 512;
const ZIP_END = Buffer.from("PK\x05\x06", "latin1");
const FILE_TYPE = 0o170000;
const PLAIN_FILE = 0o100000;

/** Plain files by path. They stay in memory, and links are left out. */
export type Unpacked = Map<string, Buffer>;

/** The files of an npm tarball, without the folder that holds them all. */
export function unpackTarball(archive: Buffer): Unpacked {
  return inPlainWords(() => filesOfTarball(archive));
}

/** The files of a wheel, which is a zip file. */
export function unpackWheel(archive: Buffer): Unpacked {
  return inPlainWords(() => filesOfZip(archive));
}

/** Node's own errors for a read past the end, or for too much output, speak of buffers. */
function inPlainWords(unpack: () => Unpacked): Unpacked {
  try {
    return unpack();
  } catch (error) {
    if (!(error instanceof RangeError)) throw error;
    const isLarge = (error as NodeJS.ErrnoException).code === "ERR_BUFFER_TOO_LARGE";
    throw new Error(isLarge ? TOO_LARGE : "It is cut short.");
  }
}

function filesOfTarball(archive: Buffer): Unpacked {
  const tar = gunzipSync(archive, { maxOutputLength: ARCHIVE_LIMIT_MB * MEGABYTE });
  const files: Unpacked = new Map();
  let longName: string | undefined;
  for (let at = 0; at + BLOCK <= tar.length && tar[at] !== 0; ) {
    const field = (start: number, length: number): string =>
      untilNul(tar.subarray(at + start, at + start + length));
    const size = Number.parseInt(field(124, 12), 8);
    if (!(size >= 0 && at + BLOCK + size <= tar.length)) throw new Error("It is cut short.");
    const body = tar.subarray(at + BLOCK, at + BLOCK + size);
    const type = field(156, 1);
    if (type === "0" || type === "") {
      const prefix = field(257, 6) === "ustar" ? field(345, 155) : "";
      const path = longName ?? [prefix, field(0, 100)].filter(Boolean).join("/");
      files.set(confined(path).replace(/^[^/]+\//, ""), body);
    }
    longName = nextName(type, body);
    at += BLOCK * (1 + Math.ceil(size / BLOCK));
  }
  return files;
}

/** A long path comes in an entry before its file: `x` in POSIX's format, and `L` in GNU's. */
function nextName(type: string, body: Buffer): string | undefined {
  if (type === "x") return /^\d+ path=(.*)$/m.exec(body.toString())?.[1];
  return type === "L" ? untilNul(body) : undefined;
}

function untilNul(bytes: Buffer): string {
  return bytes.toString().split("\0", 1)[0] ?? "";
}

function filesOfZip(zip: Buffer): Unpacked {
  const end = zip.lastIndexOf(ZIP_END);
  if (end < 0) throw new Error("It is not a zip file.");
  const files: Unpacked = new Map();
  let room = ARCHIVE_LIMIT_MB * MEGABYTE;
  let at = zip.readUInt32LE(end + 16);
  for (let left = zip.readUInt16LE(end + 10); left > 0; left--) {
    const nameEnd = at + 46 + zip.readUInt16LE(at + 28);
    const path = zip.toString("utf8", at + 46, nameEnd);
    const type = zip.readUInt16LE(at + 40) & FILE_TYPE;
    if (!path.endsWith("/") && (type === 0 || type === PLAIN_FILE)) {
      const body = zipped(zip, at, room);
      room -= body.length;
      if (room <= 0) throw new Error(TOO_LARGE);
      files.set(confined(path), body);
    }
    at = nameEnd + zip.readUInt16LE(at + 30) + zip.readUInt16LE(at + 32);
  }
  return files;
}

function zipped(zip: Buffer, entry: number, room: number): Buffer {
  const header = zip.readUInt32LE(entry + 42);
  const start = header + 30 + zip.readUInt16LE(header + 26) + zip.readUInt16LE(header + 28);
  const end = start + zip.readUInt32LE(entry + 20);
  if (end > zip.length) throw new Error("It is cut short.");
  const packed = zip.subarray(start, end);
  const isStored = zip.readUInt16LE(entry + 10) === 0;
  return isStored ? packed : inflateRawSync(packed, { maxOutputLength: room });
}

/** Copies are written under these paths, so none may lead out of a folder, on any system. */
function confined(path: string): string {
  const parts = path.split("/").filter((part) => part !== ".");
  if (
    parts.length === 0 ||
    parts.some((part) => part === "" || part === ".." || /[\\:\0]/.test(part))
  ) {
    throw new Error(`It holds the unsafe path ${quote(path)}.`);
  }
  return parts.join("/");
}
