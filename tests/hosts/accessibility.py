"""axe-core, at the version that js/deno.lock pins."""

from pathlib import Path

# deno puts it here whenever it builds the bundle.
AXE = Path(__file__).parents[2] / "js" / "node_modules" / "axe-core" / "axe.min.js"


def accessibility_violations(locator):
    """Return one line for each fault that axe-core finds inside the locator."""
    if not locator.page.evaluate("'axe' in window"):
        locator.page.add_script_tag(path=AXE)
    violations = locator.evaluate(
        """async (element) => {
            // Halfway through a fade, contrast is not what it will be.
            const animations = element.getAnimations({subtree: true})
                .filter((each) => each.effect.getComputedTiming().endTime < Infinity);
            await Promise.allSettled(animations.map((each) => each.finished));
            return (await axe.run(element, {resultTypes: ["violations"]})).violations;
        }"""
    )
    return [
        f"{violation['id']}: {node['html']}: {' '.join(node['failureSummary'].split())}"
        for violation in violations
        for node in violation["nodes"]
    ]
