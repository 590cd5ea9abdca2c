## Remarks

error = error:
warning = warning:
note = note:
hint = hint:
see-help = --help shows how to use this command

## Files

no-such-file = there is no such file or folder
permission-denied = permission is denied
is-a-folder = it is a folder
