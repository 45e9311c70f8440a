from ui import shell

shell.navigate()
