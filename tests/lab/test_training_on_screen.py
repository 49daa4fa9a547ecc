"""Training, editing, rewinding and comparing, in a real browser."""

import re

import numpy as np
import pytest
from playwright.sync_api import expect

import glassnet as gn
from glassnet.experiments import saved
from tests.lab.screen import shown_numbers


def test_the_spiral_is_learned_to_over_95_percent_on_held_back_rows_and_everything_moves(lab):
    lab.choose_data("spiral")
    moving = [
        ".lab-picture .gn-plot .gn-boundary",
        ".gn-diagram svg",
        ".lab-loss .gn-plot .gn-line >> nth=0",
        ".lab-loss .gn-plot .gn-line >> nth=1",
    ]
    drawn = lambda: [lab.page.locator(part).first.evaluate("part => part.outerHTML") for part in moving]  # noqa: E731
    before = drawn()
    lab.train(4000)
    lab.rewind(4000)
    assert lab.share_right() > 0.95
    assert all(earlier != later for earlier, later in zip(before, drawn(), strict=True))
    assert lab.picture.locator(".gn-plot .gn-ghost").count() > 0
    assert lab.picture.locator(".gn-plot .gn-hinge").count() == 8


def test_step_epoch_and_reset(lab):
    start = lab.weights()
    lab.press("Step")
    lab.expect_step(1)
    lab.press("Epoch")
    lab.expect_step(1 + 9)  # 260 rows in batches of 32
    lab.press("Reset")
    lab.expect_step(0)
    assert lab.weights() == start


def test_layers_and_features_change_the_parameter_count_and_large_layers_are_heat_maps(lab):
    parameters = lab.page.get_by_test_id("parameters")
    lab.press("Remove a layer")
    expect(parameters).to_have_text("33 parameters = (2 × 8 + 8) + (8 × 1 + 1)")
    lab.unfold("Features")
    lab.page.get_by_label("Squares").click()
    expect(parameters).to_contain_text("(4 × 8 + 8)")
    lab.enter("Units 1", 256)
    expect(parameters).to_contain_text("(4 × 256 + 256)")
    lab.press("Add a layer")
    expect(parameters).to_contain_text("(256 × 256 + 256)")
    assert lab.page.locator(".gn-diagram *").count() < 500


def in_trace(trace, new, address):
    kind, layer, unit, *source = address
    edge = (*source, unit)
    received = trace.inputs if layer == 0 else trace.activations[layer - 1]
    return {
        "input": lambda: trace.inputs[0, unit],
        "weight": lambda: trace.network.weights[layer][edge],
        "bias": lambda: trace.network.biases[layer][unit],
        "product": lambda: received[0, source[0]] * trace.network.weights[layer][edge],
        "sum": lambda: trace.sums[layer][0, unit],
        "activation": lambda: trace.activations[layer][0, unit],
        "loss": lambda: trace.loss,
        "blame": lambda: trace.d_sums[layer][0, unit],
        "gradient": lambda: trace.weight_gradients[layer][edge],
        "bias_gradient": lambda: trace.bias_gradients[layer][unit],
        "after": lambda: new.weights[layer][edge] if source else new.biases[layer][unit],
    }.get(kind, lambda: None)()


@pytest.mark.parametrize("data", ["moons", "bump", "three classes"])
def test_the_numbers_on_screen_are_those_of_gn_trace(lab, data):
    if data == "three classes":
        lab.unfold("Rows and piles")
        lab.page.get_by_label("Classes").fill("3")
        expect(lab.page.get_by_test_id("parameters")).to_contain_text("(8 × 3 + 3)")
    else:
        lab.choose_data(data)
    lab.unfold("More options")
    lab.page.get_by_label("Optimiser").select_option("sgd")
    lab.press("Epoch", "Following row")
    expect(lab.page.get_by_test_id("row")).not_to_contain_text("Row 1 ")
    row = int(re.search(r"\d+", lab.page.get_by_test_id("row").inner_text())[0]) - 1
    replay = saved.load(lab.export("Save experiment"))
    network, X, y = replay.run.network, replay.rows.X[[row]], replay.rows.y[[row]]
    trace = gn.trace(network, X, y)
    new = gn.train(network, X, y, optimizer="sgd", learning_rate=0.01, epochs=1).network

    lab.tab("Arithmetic")
    checked = set()
    while True:
        for address, exact, written in shown_numbers(lab.page):
            if (expected := in_trace(trace, new, address)) is not None:
                assert exact == pytest.approx(expected, rel=1e-5, abs=1e-9), address
                assert written == pytest.approx(expected, rel=1e-3, abs=1e-9), address
                checked.add(address[0])
        if lab.button("Next").is_disabled():
            break
        lab.press("Next")
    assert len(checked) == 11


def test_a_number_says_where_it_came_from_and_a_gradient_survives_a_nudge(lab):
    lab.tab("Arithmetic")
    lab.page.locator("[data-number='sum:0:0']").first.click()
    origin = lab.page.get_by_role("region", name="Where it came from")
    expect(origin.locator("[data-number='product:0:0:1']")).to_be_visible()
    lab.page.get_by_label("Backward").click()
    lab.page.locator("[data-number^='gradient:']").first.click()
    lab.press("Check by nudging")
    expect(lab.page.get_by_test_id("nudge")).to_contain_text("That agrees with")


def test_points_are_added_moved_relabelled_held_back_and_removed_while_it_trains(lab):
    page, mouse = lab.page, lab.page.mouse
    page.get_by_label("Speed").select_option("10")
    lab.press("Train", "Edit rows")
    page.get_by_label("Class", exact=True).select_option("A")
    corner, other_corner = lab.place(0.93, 0.1), lab.place(0.15, 0.1)
    mouse.click(*corner)
    lab.expect_rows("Studied", 261)
    page.get_by_label("Move", exact=True).click()
    lab.drag(corner, other_corner)
    page.wait_for_function(
        f"document.querySelector('.gn-pointer circle').getBoundingClientRect().x < {other_corner[0]}"
    )
    for tool in ("Relabel", "Hold back"):
        page.get_by_label(tool, exact=True).click()
        mouse.click(*other_corner)
    lab.expect_rows("Held back", 101)
    replay = saved.load(lab.export("Save experiment"))
    assert replay.rows.values[400] == pytest.approx([-1, 1], abs=0.2)
    assert replay.rows.classes[replay.rows.y[400]] == "B"
    page.get_by_label("Remove", exact=True).click()
    mouse.click(*other_corner)
    lab.expect_rows("Held back", 100)
    lab.wait_for_step(replay.step + 1)  # it never stopped


def test_the_fit_follows_a_curve_that_is_drawn_while_it_trains(lab):
    lab.choose_data("line")
    lab.page.get_by_label("Speed").select_option("1000")
    lab.press("Train", "Edit rows")
    lab.page.get_by_label("Draw", exact=True).click()
    lab.drag(lab.place(0.13, 0.8), lab.place(0.55, 0.15), lab.place(0.99, 0.8))
    expect(lab.page.get_by_test_id("Sealed rows")).not_to_have_text("6")
    lab.wait_for_step(lab.step + 1500)
    left, middle, right = gn.load(lab.export("Model file")).predict({"x": [-0.9, 0.0, 0.9]})
    assert middle > max(left, right) + 0.6


def test_a_weight_is_set_and_frozen_and_a_unit_switched_off_with_the_keyboard(lab):
    page, diagram = lab.page, lab.page.get_by_role("application", name="The network")
    boundary = lab.picture.locator(".gn-plot .gn-boundary")

    def open_part(*arrows):
        for key in (*arrows, "Enter"):
            diagram.press(key)

    before = boundary.get_attribute("d")
    open_part("ArrowLeft", "ArrowLeft")  # the first unit, then a weight into it
    lab.enter("Weight", 3.25)
    expect(boundary).not_to_have_attribute("d", before)
    page.get_by_label("Frozen").press("Space")
    lab.press("Epoch")
    lab.expect_step(9)
    assert 3.25 in lab.weights()
    open_part("ArrowRight")
    page.get_by_label("Switched off").press("Space")
    outputs = np.hstack(lab.network().activations([[0.3, -0.7]]))
    assert np.count_nonzero(outputs == 0) == 1


def test_a_rewind_gives_the_earlier_weights_and_a_change_there_starts_a_branch(lab):
    lab.press("Epoch")
    lab.expect_step(9)
    early = lab.weights()
    furthest = lab.train(200)
    late = lab.weights()
    lab.rewind(9)
    assert lab.weights() == early
    lab.page.get_by_label("Learning rate").press("ArrowRight")
    expect(lab.messages).to_contain_text("A new branch starts at step 9")
    lab.step_count.click()
    lab.enter("Go to step", furthest)
    lab.expect_step(furthest)
    assert lab.weights() != late
    expect(lab.tab("Compare").get_by_text(re.compile("8-8 tanh · adam"))).to_have_count(2)
    lab.press("Open run A")
    assert lab.weights() == late


def test_undo_and_redo(lab):
    step = lab.train(50)
    trained = lab.weights()
    lab.choose_data("xor")
    lab.page.keyboard.press("Control+z")
    lab.expect_step(step)
    assert lab.weights() == trained
    lab.press("Redo")
    expect(lab.button("xor")).to_have_attribute("aria-pressed", "true")


def test_sixty_starts_are_shown_with_the_share_that_stuck_and_any_can_be_opened(lab):
    lab.choose_data("commute")
    tiles = lab.tab("Many runs").locator(".gn-multiples button")
    lab.enter("Steps each", 300)
    lab.press("Run them all")
    expect(lab.page.get_by_test_id("many")).to_contain_text(re.compile(r"\d+ of 60 stuck"))
    expect(tiles).to_have_count(60)
    tiles.nth(7).click()
    lab.expect_step(300)
    assert saved.load(lab.export("Save experiment")).experiment.design.seed == 7
    lab.press("Keep the best")
    expect(tiles.filter(has_text="best")).to_have_attribute("aria-pressed", "true")


def test_a_run_that_blows_up_says_why_and_one_click_mends_it(lab):
    lab.choose_data("plane")
    lab.unfold("More options")
    lab.page.get_by_label("Optimiser").select_option("sgd")
    lab.enter("Exact rate", 50)
    lab.press("Train")
    diagnosis = lab.page.get_by_role("region", name="Diagnosis")
    expect(diagnosis).to_contain_text("blew up")
    expect(diagnosis).to_be_in_viewport()
    lab.page.set_viewport_size({"width": 1366, "height": 650})
    scores = lab.page.locator(".lab-headline").bounding_box()
    assert scores["y"] + scores["height"] < diagnosis.bounding_box()["y"]
    diagnosis.get_by_role("button", name="Start again").click()
    lab.wait_for_step(100)
    lab.pause()
    expect(diagnosis).to_be_empty()
    assert float(lab.page.get_by_test_id("held-back").inner_text()) < 0.2


def test_the_threshold_moves_the_counts_and_the_boundary_and_the_sealed_pile_is_spent(lab):
    lab.press("Epoch")
    lab.expect_step(9)
    scores = lab.tab("Scores")
    counts, boundary = (
        scores.get_by_label("Actual against predicted"),
        lab.picture.locator(".gn-plot .gn-boundary"),
    )
    before = counts.text_content(), boundary.get_attribute("d")
    scores.get_by_role("slider", name="Threshold").press("End")
    expect(counts).not_to_have_text(before[0])
    expect(boundary).not_to_have_attribute("d", before[1])
    expect(scores).not_to_contain_text("Spent")
    lab.press("Open the sealed pile")
    expect(scores).to_contain_text("Spent")


def test_a_frozen_tab_gets_the_newest_frame_and_no_backlog(lab):
    lab.page.get_by_label("Speed").select_option("1000")
    lab.press("Train")
    lab.wait_for_step(1)
    steps = lab.step_count.evaluate("""async (counter) => {
      for (const end = performance.now() + 2000; performance.now() < end; );
      const seen = [+counter.textContent];
      await new Promise((done) => new MutationObserver(() => seen.push(+counter.textContent) >= 8 && done())
        .observe(counter, { subtree: true, characterData: true, childList: true }));
      return seen;
    }""")
    jumps = np.diff(steps)
    assert jumps[:4].max() > 0.1 * 2000  # a backlog would walk through those two seconds in small steps
