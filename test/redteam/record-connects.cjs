// A preload: notes each connection, look-up, datagram socket and child process in $CONNECTS.
const { appendFileSync } = require("node:fs");

function watch(owner, method, describe) {
  const original = owner[method];
  owner[method] = function (...args) {
    appendFileSync(process.env.CONNECTS, `${describe(args.flat()[0])}\n`);
    return original.apply(this, args);
  };
}

watch(require("node:net").Socket.prototype, "connect", (to) => to.host ?? JSON.stringify(to));
watch(require("node:dns"), "lookup", (host) => host);
watch(require("node:dgram").Socket.prototype, "send", () => "a datagram");
watch(require("node:child_process").ChildProcess.prototype, "spawn", ({ file }) => file);
