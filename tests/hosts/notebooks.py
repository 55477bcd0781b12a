"""Writes notebooks for the Jupyter hosts."""

from textwrap import dedent

import nbformat

# Without a kernelspec, a dialog asks for one and blocks the page.
KERNELSPEC = {"name": "python3", "display_name": "Python 3", "language": "python"}


def write_notebook(folder, cells):
    path = folder / "notebook.ipynb"
    code = [nbformat.v4.new_code_cell(dedent(cell).strip()) for cell in cells]
    nbformat.write(nbformat.v4.new_notebook(cells=code, metadata={"kernelspec": KERNELSPEC}), path)
    return path
