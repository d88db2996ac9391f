// boardgame.io with its in-memory store. Undo is off, or every state would carry a growing stack.
const { ActivePlayers } = require("boardgame.io/core");
const { Server } = require("boardgame.io/server");

const roll = ({ G, playerID, random }) => {
  const faces = random.D6(5);
  G.last = { playerID, faces, total: faces.reduce((sum, face) => sum + face) };
};

const game = {
  name: "dice",
  setup: () => ({ last: null }),
  disableUndo: true,
  turn: { activePlayers: ActivePlayers.ALL },
  moves: { roll: { move: roll, client: false } },
};

// What is given as the port goes to `listen` as it is.
const port = { port: Number(process.argv[2]), host: "127.0.0.1" };
Server({ games: [game], origins: [] }).run({ port });
