"""Writes notebooks for the Jupyter hosts."""

import json
from textwrap import dedent

# Without a kernelspec, a dialog asks for one and blocks the page.
KERNELSPEC = {"name": "python3", "display_name": "Python 3", "language": "python"}
NOT_RUN = {"cell_type": "code", "execution_count": None, "metadata": {}, "outputs": []}


def write_notebook(folder, cells):
    notebook = {
        "nbformat": 4,
        "nbformat_minor": 4,
        "metadata": {"kernelspec": KERNELSPEC},
        "cells": [NOT_RUN | {"source": dedent(cell).strip()} for cell in cells],
    }
    path = folder / "notebook.ipynb"
    path.write_text(json.dumps(notebook))
    return path
