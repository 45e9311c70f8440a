"""The app as plain files: Python runs in the browser, under Pyodide."""
