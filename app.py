from representer.ui import shell

shell.navigate()
