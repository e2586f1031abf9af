// The hands of `firefox.py`: node firefox.js FIREFOX DEED ARGUMENTS…

import { pathToFileURL } from "node:url";
import puppeteer from "puppeteer-core";

const BETWEEN_CLICKS_MS = 450;
const [executablePath, deed, ...given] = process.argv.slice(2);
const extraPrefsFirefox = { "network.dns.disabled": true, "intl.accept_languages": "en-GB" };
const browser = await puppeteer.launch({ browser: "firefox", executablePath, extraPrefsFirefox });
const errors = [];

async function open(url) {
  const page = await browser.newPage();
  page.setDefaultTimeout(60000);
  page.on("pageerror", (error) => errors.push(error));
  await page.setViewport({ width: 1366, height: 768 });
  await page.goto(url);
  return page;
}

// Panels are in shadow roots, which `>>>` enters.
async function find(page, selector, text = "") {
  for (const end = Date.now() + 60000; Date.now() < end; await new Promise((go) => setTimeout(go, 100))) {
    for (const one of await page.$$(`>>> ${selector}`)) {
      if (await one.evaluate((node, text) => node.textContent.includes(text), text)) return one;
    }
  }
  throw new Error(`No ${selector} says "${text}"`);
}

async function tracker(url) {
  const page = await open(`${url}/tracker`);
  const answered = () => page.waitForFunction("window.everwinterTracker?.out === null");
  async function press(keys) {
    for (const key of keys.split(" ")) await page.keyboard.press(key);
    await answered();
  }
  async function click(selector, text) {
    await new Promise((go) => setTimeout(go, BETWEEN_CLICKS_MS));
    await (await find(page, selector, text)).click();
    await answered();
  }
  return { page, press, click };
}

const deeds = {
  async fight(url) {
    const { page, press, click } = await tracker(url);
    await click("button", "Start the small fight");
    await find(page, ".panel.log");
    await press("g");
    await click(".panel.desk button", "Both sides");
    await press("Escape 6 5 2 1 Enter Enter");
    await find(page, ".panel.order [aria-current] b", "Hana");
    await press("a 1");
    await find(page, ".panel.log", "The shot misses");
    await click(".panel.bar button", "Undo");
    await press("6 6");
    await click(".panel.desk button", "Drone 2");
    await press("Enter 6 6");
    await find(page, ".panel.desk", "No enemy is left to resist.");
    await find(await open(`${url}/players`), ".stApp", "Hana");
  },

  async drag(url) {
    const { page } = await tracker(url);
    const map = await find(page, ".map .ew-map");
    const pixel = (...cm) =>
      map.evaluate((svg, cm) => {
        const { x, y } = new DOMPoint(...cm).matrixTransform(svg.getScreenCTM());
        return [x, y];
      }, cm);
    await find(page, ".panel.log");
    await page.waitForSelector('.stApp[data-test-script-state="notRunning"]');
    const [from, to] = [await pixel(27, 26), await pixel(35, 26)];
    await page.mouse.move(...from);
    await page.mouse.down();
    await page.mouse.move(...to, { steps: 3 });
    await page.mouse.up();
    await find(page, ".panel.log", "Hana moves.");
  },

  async print(...files) {
    for (const file of files) await (await open(pathToFileURL(file).href)).pdf({ path: `${file}.pdf`, format: "A4" });
  },
};

try {
  await deeds[deed](...given);
  if (errors.length) throw new AggregateError(errors);
} catch (error) {
  await (await browser.pages()).at(-1).screenshot({ path: "failure.png" });
  throw error;
} finally {
  await browser.close();
}
