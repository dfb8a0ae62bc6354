"""The first player of a page, as a reader handles it."""

from playwright.sync_api import expect


class Reader:
    def __init__(self, page):
        self.page = page
        self.player = page.locator("[data-player]").first
        self.status = self.player.get_by_role("status")
        self.history = self.player.get_by_role("slider", name="History")
        self.plot = self.player.locator(".plot")
        self.card = self.player.locator(".plot-card")
        self.card.wait_for(state="attached")

    def press(self, name):
        self.player.get_by_role("button", name=name, exact=True).click()

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)

    def is_at(self, step):
        expect(self.player).to_have_attribute("data-step", str(step))
        expect(self.history).to_have_value(str(step))

    def picture(self):
        painted = "new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(done)))"
        return self.plot.locator("canvas").evaluate(f"async (canvas) => (await {painted}, canvas.toDataURL())")

    def middle(self):
        box = self.plot.bounding_box()
        return {"x": box["width"] / 2 + 10, "y": box["height"] / 2 - 6}

    def stop_time(self):
        self.page.clock.install(time=0)
        self.page.clock.pause_at(3600)
