import { deflateRawSync, gzipSync } from "node:zlib";

export function tarball(entries) {
  const blocks = entries.flatMap(([name, text, type = "0"]) => {
    const [header, body] = [Buffer.alloc(512), Buffer.from(text)];
    header.write(name);
    header.write(body.length.toString(8), 124);
    header.write(type, 156);
    return [header, body, Buffer.alloc(-body.length & 511)];
  });
  return gzipSync(Buffer.concat([...blocks, Buffer.alloc(1024)]));
}

export function wheel(entries) {
  let [bodies, index] = [Buffer.alloc(0), Buffer.alloc(0)];
  for (const [path, text, mode = 0o100644] of entries) {
    const [name, packed, entry] = [Buffer.from(path), deflateRawSync(text), Buffer.alloc(46)];
    entry.writeUInt16LE(8, 10);
    entry.writeUInt32LE(packed.length, 20);
    entry.writeUInt16LE(name.length, 28);
    entry.writeUInt16LE(mode, 40);
    entry.writeUInt32LE(bodies.length, 42);
    bodies = Buffer.concat([bodies, Buffer.alloc(30), packed]);
    index = Buffer.concat([index, entry, name]);
  }
  const end = Buffer.alloc(22);
  end.write("PK\x05\x06");
  end.writeUInt16LE(entries.length, 10);
  end.writeUInt32LE(bodies.length, 16);
  return Buffer.concat([bodies, index, end]);
}
