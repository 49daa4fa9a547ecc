"""Files, links, reloads and exports, in a real browser."""

import io
import subprocess
import sys
from xml.etree import ElementTree

import numpy as np
import pytest
from PIL import Image
from playwright.sync_api import expect

import glassnet as gn
from glassnet.experiments import saved
from tests.lab.screen import shown_numbers
from tests.lab.tables import rides
from tests.server.running import running

CSV = rides().to_csv(index=False).encode()


def open_rides(lab, name="rides.csv", content=CSV):
    lab.upload(name, content)
    lab.page.get_by_label("Target", exact=True).select_option("fare")
    expect(lab.picture).to_contain_text("Predicting fare")


def test_a_dropped_table_shows_how_it_was_read_and_what_is_left_out(lab):
    page = lab.page
    text = rides().rename(columns={"town": "<b>town</b>"}).to_csv(index=False, sep=";", decimal=",")
    dropped = page.evaluate_handle(
        """text => {
          const data = new DataTransfer();
          data.items.add(new File([text], "rides.csv"));
          return data;
        }""",
        text,
    )
    page.locator(".lab").dispatch_event("drop", {"dataTransfer": dropped})
    page.get_by_label("Target", exact=True).select_option("fare")
    expect(lab.messages).to_contain_text('"fare_with_tax" is left out')
    assert "The target is a guess" not in lab.messages.inner_text()
    expect(page.get_by_role("row", name="distance").first).to_contain_text("decimal comma")
    expect(page.get_by_role("checkbox", name="fare_with_tax")).not_to_be_checked()
    expect(page.get_by_role("checkbox", name="<b>town</b>")).to_be_checked()
    expect(lab.picture).to_contain_text("A slice through row")
    page.get_by_role("checkbox", name="waiting").click()
    expect(page.get_by_role("tabpanel")).to_contain_text("3 features")
    lab.train(1500)
    assert float(page.get_by_test_id("held-back").inner_text()) < 1.3  # the noise alone gives 0.8


def test_a_workbook_opens_and_a_column_can_be_read_as_another_type(lab):
    workbook = io.BytesIO()
    rides().assign(zone=np.arange(300) % 3).to_excel(workbook, index=False)
    open_rides(lab, "rides.xlsx", workbook.getvalue())
    lab.page.get_by_label("Read zone as").select_option("category")
    expect(lab.tab("Network")).to_contain_text("zone = 2")
    expect(lab.picture).to_contain_text("Predicting fare")


def test_an_ambiguous_date_is_asked_about(lab):
    text = "when,size,price\n" + "".join(
        f"0{n % 9 + 1}/0{n % 7 + 1}/2024,{n % 13},{n % 17}\n" for n in range(40)
    )
    lab.upload("dates.csv", text.encode())
    lab.messages.get_by_role("button", name="Day first").click()
    expect(lab.picture).to_contain_text("Predicting price")
    axes = lab.picture.locator(".gn-axes")
    expect(axes).to_contain_text("when, from 1 Jan 2024")
    assert {"2024", "Apr"} <= set(axes.locator("text").all_text_contents())


@pytest.mark.parametrize("kind", ["table", "experiment", "model"])
def test_the_command_opens_a_file(kind, open_tab, tmp_path):
    data = {"own": True, "target": "fare", "features": ["distance", "town"]}
    replay = gn.Experiment().changed(data=data, step=40).replay(rides())
    (tmp_path / "table.csv").write_bytes(CSV)
    saved.save(replay.bookmark(), tmp_path / "experiment.glasslab")
    replay.model().save(tmp_path / "model.glassnet")
    options = ["--target", "fare"] if kind == "table" else []
    with running("lab", next(tmp_path.glob(f"{kind}.*")), *options) as server:
        lab = open_tab(server.address)
        expect(lab.picture).to_contain_text("Predicting fare")
        lab.expect_step(40 if kind == "experiment" else 0)
        assert (lab.weights() == replay.run.network.parameters.tolist()) == (kind != "table")
        lab.press("Step")
        lab.expect_step(41 if kind == "experiment" else 1)


def test_a_bad_upload_link_or_setting_gives_a_message_and_changes_nothing(lab):
    step = lab.train(30)
    before = lab.weights()
    lab.upload("notes.csv", b"")
    expect(lab.messages).to_contain_text("empty")
    lab.upload("run.glasslab", lab.export("Save experiment").read_bytes()[:-40])
    expect(lab.messages).to_contain_text("damaged")
    lab.page.evaluate("location.hash = 'x=1.abcd'")
    expect(lab.messages).to_contain_text("This link is cut short")
    lab.enter("Units 1", 999_999)
    expect(lab.messages.get_by_role("alert")).to_have_count(3)  # an upload clears the messages before it
    expect(lab.page.get_by_label("Units 1")).to_have_value("8")
    assert (lab.step, lab.weights()) == (step, before)


def test_a_link_gives_someone_else_the_same_run(lab, open_tab, server):
    lab.choose_data("rings")
    lab.train(40)
    lab.press("Edit rows")
    lab.page.mouse.click(*lab.place(0.9, 0.1))
    lab.expect_rows("Studied", 261)
    step = lab.train(lab.step + 40)
    link = lab.link()
    assert server.token not in link
    expect(lab.page).to_have_url(f"{server.address}#{link.partition('#')[2]}")
    other = open_tab(lab.page.url)
    other.expect_step(step)
    assert other.weights() == lab.weights()


def test_a_saved_file_gives_someone_else_the_rows_and_the_weights(lab, open_tab):
    open_rides(lab)
    step = lab.train(60)
    other = open_tab()
    other.upload("experiment.glasslab", lab.export("Save experiment").read_bytes())
    other.expect_step(step)
    for each in (lab, other):
        each.press("Step")
        each.expect_step(step + 1)
    assert other.weights() == lab.weights()


def test_a_reload_keeps_the_rows_the_run_the_pins_the_tab_and_undo(lab):
    open_rides(lab)
    step = lab.train(60)
    lab.tab("Compare")
    lab.press("Pin this run")
    before = lab.weights()
    lab.page.reload()
    lab.expect_step(step)
    expect(lab.button("Open run A")).to_be_visible()
    assert lab.weights() == before
    lab.press("Undo")
    expect(lab.picture).to_contain_text("Predicting tipped")


def test_a_dropped_connection_loses_nothing(lab):
    lab.page.add_init_script(
        "WebSocket = new Proxy(WebSocket, { construct: (Real, given) => (window.ws = new Real(...given)) })"
    )
    lab.page.reload()
    step = lab.train(30)
    before = lab.weights()
    with lab.page.expect_websocket():
        lab.page.evaluate("ws.close()")
    assert lab.weights() == before
    lab.press("Step")
    lab.expect_step(step + 1)


def test_the_exported_python_runs_and_the_exported_model_predicts(lab, glassnet, tmp_path):
    (tmp_path / "rides.csv").write_bytes(CSV)
    open_rides(lab)
    lab.train(100)
    script, model = lab.export("Python script"), lab.export("Model file")
    script.write_text(script.read_text("utf-8") + "model.save('again.glassnet')\n", "utf-8")
    subprocess.run([sys.executable, script], cwd=tmp_path, check=True)
    assert (tmp_path / "again.glassnet").read_bytes() == model.read_bytes()
    assert len(glassnet("predict", model, "rides.csv").stdout.splitlines()) == 301


def test_a_figure_is_saved_as_png_and_as_svg(lab):
    lab.train(100)
    lab.press("Save figure: Predicting label")
    pixels = np.asarray(Image.open(lab.download("PNG")).convert("RGB"), int)
    blueness = pixels[..., 2] - pixels[..., 0]
    assert min(np.mean(blueness > 30), np.mean(blueness < -30)) > 0.05  # both classes' shading is in it
    assert "x1" in "".join(ElementTree.parse(lab.download("SVG")).getroot().itertext())


def test_the_offline_page_replays_the_run_with_its_arithmetic(lab):
    step = lab.train(100)
    lab.tab("Arithmetic")
    live = list(shown_numbers(lab.page))
    offline = lab.page.context.new_page()
    offline.goto(lab.export("Offline replay").as_uri())
    expect(offline.get_by_test_id("step")).to_have_text("0")
    assert list(shown_numbers(offline)) != live
    offline.get_by_role("button", name="Play").click()
    expect(offline.get_by_test_id("step")).not_to_have_text("0")
    offline.get_by_label("Moment").press("End")
    expect(offline.get_by_test_id("step")).to_have_text(str(step))
    assert list(shown_numbers(offline)) == live
