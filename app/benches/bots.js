// Steps twice a second near the village square: at random until it has room, and then back and forth.

const [middle, reach] = [{ x: 22, y: 26 }, 16];
const exits = World.charts.flatMap((chart) => (chart.id === World.map.id ? chart.warps.map((warp) => warp.from) : []));
/** @type {[Heading, number, number][]} */
const WAYS = [["north", 0, -1], ["east", 1, 0], ["south", 0, 1], ["west", -1, 0]];

/** A way to a free tile, by its place in `WAYS`, and whether to keep to it. */
function lookAround() {
  const near = Mobiles.all((it) => it.distance <= 1);
  const open = [0, 1, 2, 3].filter((way) => {
    const tile = { x: Player.x + WAYS[way][1], y: Player.y + WAYS[way][2] };
    const isInReach = Math.abs(tile.x - middle.x) <= reach && Math.abs(tile.y - middle.y) <= reach;
    return isInReach && World.canStand(tile) && ![...exits, ...near].some((it) => it.x === tile.x && it.y === tile.y);
  });
  return { way: open.at(Math.random() * open.length), hasRoom: near.length === 0 };
}

await sleep((Script.client % 10) * 50);
let { way, hasRoom } = lookAround();
// A little ahead of twice a second, and by the clock, so that neither a late timer nor a blocked step lightens the load.
for (let due = Script.now; ; ) {
  const hasMoved = way !== undefined && (await Player.step(WAYS[way][0]));
  // The benchmark counts the steps that the server allowed by these expectations.
  if (hasMoved) expect(true);
  if (hasMoved) due += 480;
  await sleep(hasMoved ? Math.max(due - Script.now, 0) : 100);
  if (way !== undefined && hasMoved && hasRoom) way = (way + 2) % 4;
  else ({ way, hasRoom } = lookAround());
}
