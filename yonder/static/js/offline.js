// The service worker shows the offline page at the address that was asked for, so a reload leads there.
// It imports nothing, as only the files that the page names are kept.

const LOOK_EVERY = 3000;

const goOn = () => (location.pathname === "/offline/" ? location.replace("/") : location.reload());

async function look() {
  const reply = await fetch("/static/build.txt", { cache: "no-store" }).catch(() => null);
  if (reply?.ok) goOn();
}

document.getElementById("again")?.addEventListener("click", goOn);
addEventListener("online", look);
setInterval(() => document.hidden || look(), LOOK_EVERY);
