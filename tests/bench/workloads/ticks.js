// 200,000 rounds of an immediate, a tick and an event.
const bus = new (require("events"))();
let rounds = 0;
bus.on("round", () => (++rounds < 2e5 ? setImmediate(() => process.nextTick(() => bus.emit("round"))) : console.log(rounds)));
bus.emit("round");
