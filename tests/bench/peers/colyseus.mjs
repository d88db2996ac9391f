// Colyseus, making a durable append before it broadcasts. Appends of one loop turn are pipelined.
import { randomInt } from "node:crypto";
import { Room, Server } from "@colyseus/core";
import { WebSocketTransport } from "@colyseus/ws-transport";
import { Redis } from "ioredis";

const [port, redisUrl] = process.argv.slice(2);
const redis = new Redis(redisUrl, { enableAutoPipelining: true });

class Dice extends Room {
  maxClients = 6;
  patchRate = null;
  seq = 0;

  onCreate() {
    this.onMessage("roll", async (client) => {
      const faces = Array.from({ length: 5 }, () => randomInt(1, 7));
      const total = faces.reduce((sum, face) => sum + face);
      const roll = { seq: ++this.seq, seat: client.sessionId, faces, total };
      await redis.xadd(`colyseus:${this.roomId}`, `${roll.seq}-0`, "data", JSON.stringify(roll));
      this.broadcast("rolled", roll);
    });
  }
}

const transport = new WebSocketTransport({ pingInterval: 20_000 });
const server = new Server({ transport, greet: false });
server.define("dice", Dice);
await server.listen(Number(port), "127.0.0.1");
