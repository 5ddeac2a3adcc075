// The report as a reviewer meets it, in Chromium.
#include <unistd.h>

#include "sample_report.h"

namespace plumbline::evidence {
namespace {

/// The report allows no script, so another page frames it, follows its links, and prints what it
/// finds.
constexpr std::string_view inspector = R"(<pre id=found></pre><script>
async function inspect(start, width, height) {
  const frame = document.body.appendChild(Object.assign(document.createElement('iframe'), {width, height}));
  const after = step => new Promise(done => { frame.onload = () => done(frame.contentDocument); step(); });
  const all = selector => [...frame.contentDocument?.querySelectorAll(selector) ?? []];
  const click = words => after(() => all('a').find(a => a.textContent.includes(words)).click());
  const found = {too_wide: 0, broken_links: 0, active: 0, plots: 0, as_text: false};
  const anchors = new Map([[start, []]]);
  const ids = new Map();
  for (const [address] of anchors) {
    const page = await after(() => { frame.src = address; });
    if (!all('h1').length) { found.broken_links++; continue; }
    found.too_wide += page.documentElement.scrollWidth > width;
    found.active += all('script, [src], a:not([href^="#"], [href$=".html"], [href*=".html#L"])').length;
    found.plots += all('svg .data').filter(line => line.getBBox().width > 50).length;
    found.as_text ||= page.body.innerText.includes('<script>x');
    ids.set(address, all('[id]').map(one => one.id));
    for (const [to, id] of all('a').map(a => a.href.split('#'))) {
      anchors.set(to, [...anchors.get(to) ?? [], ...id ? [id] : []]);
    }
  }
  for (const [address, wanted] of anchors) found.broken_links += wanted.some(id => !ids.get(address)?.includes(id));

  await after(() => { frame.src = start; });
  found.first_screen = all('b').find(b => b.textContent == 'Weakest.').getBoundingClientRect().bottom < height;
  await click('demo'); await click('DEMO-1'); await click('code/a.cpp:');
  found.line = all(':target')[0].textContent;
  await after(() => { frame.src = start; });
  await click('demo'); await click('DEMO-1'); await click('fuzz');
  found.assertion = all('pre strong')[0].textContent;
  document.getElementById('found').append(JSON.stringify(found), '\n');
}
onload = () => inspect(front, 1280, 800).then(() => inspect(front, 390, 844));
</script>)";

support::Ran inspect(const SampleReport& report) {
  support::Folder folder;
  const std::string page =
      "<script>const front = 'file://" + report.folder / "index.html" + "';</script>";
  std::vector<std::string> command = {
      "chromium",
      "--headless",
      "--disable-gpu",
      "--disable-quic",
      "--no-first-run",
      "--disable-background-networking",
      "--disable-component-update",
      "--disable-sync",
      "--allow-file-access-from-files",
      "--user-data-dir=" + folder / "profile",
      "--virtual-time-budget=60000",
      "--dump-dom",
      "file://" + folder.write("inspector.html", page + std::string(inspector))};
  if (::geteuid() == 0) {
    command.emplace_back("--no-sandbox");  // It will not start as root otherwise.
  }
  return support::run({command, {{"HOME", folder.path()}}});
}

TEST(Report, InABrowserFitsAnyScreenAndLeadsToCodeInThreeClicks) {
  covers("EVIDENCE-8", "EVIDENCE-22");
  if (!support::run({{"sh", "-c", "command -v chromium"}}).exit.succeeded()) {
    GTEST_SKIP() << "it needs Chromium";
  }
  for (const bool is_hostile : {false, true}) {
    const auto ran = inspect(is_hostile ? SampleReport(hostile_ledger(), markup)
                                        : SampleReport(ledger_with("Plain words"), "Plain words"));
    const std::string good =
        std::string(R"({"too_wide":0,"broken_links":0,"active":0,"plots":5,"as_text":)") +
        (is_hostile ? "true" : "false") +
        R"(,"first_screen":true,"line":"3/// DEMO-1","assertion":"3  EXPECT_EQ(answer(), 42);"})"
        "\n";
    EXPECT_THAT(ran.output, HasSubstr(good + good)) << ran.errors;
  }
}

}  // namespace
}  // namespace plumbline::evidence
