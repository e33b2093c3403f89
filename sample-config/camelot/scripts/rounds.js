// Walks from the hamlet over the bridge into the keep, and back to the moor. A tile is 64 game units.

/** @param {number} x @param {number} y */
const tileAt = (x, y) => ({ x: Math.floor(x / 64), y: Math.floor(y / 64) });

const innkeeper = await until(() => Mobiles.nearest("Maud"), { timeout: 5000 });
await Player.walkTo(innkeeper, { within: 2 });
await Player.say("Good morning");

Script.mark("To the keep");
await Player.walkTo(tileAt(575800, 555088));
expect(Player.z, "the height of the courtyard").toBe(3040);

Script.mark("To the moor");
await Player.walkTo(tileAt(590200, 557200));
console.log(`On the moor, with ${Mobiles.all("moor wolf").length} wolves in range`);
