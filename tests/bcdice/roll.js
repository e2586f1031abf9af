// Reads a JSON list of chat lines. For each, writes what BCDice makes of it when the die shows 1 to 6.
import { readFileSync } from "node:fs";
import bcdice from "bcdice";

const DiceBot = await new bcdice.DynamicLoader().dynamicLoad("DiceBot");

function roll(line, face) {
  const bot = new DiceBot(line);
  bot.randomizer.$random = () => face;
  const result = bot.eval();
  return result && { text: result.text, passed: result.success, failed: result.failure, dice: result.rands };
}

const lines = JSON.parse(readFileSync(0, "utf8"));
console.log(JSON.stringify(lines.map((line) => [1, 2, 3, 4, 5, 6].map((face) => roll(line, face)))));
