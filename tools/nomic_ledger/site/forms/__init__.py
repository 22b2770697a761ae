"""The forms that write move files.

The Python here describes each form as a `Spec` (spec.py), and the modules in `static/forms/` draw it:

    model.js    holds the form's one state, and keeps it as a draft
    sheet.js    turns the spec and the state into the controls and the file, in one pass
    form.js     draws both after every change of the state, for a real form (main.js) or in practice
    sealing.js  puts what a box seals into its envelope, before the file is written
    sending.js  hands the file over, and is the only way out of a real form

After each drawing a real form raises a "movefile" event for the live verdict, which answers with a "verdict"
event. Practice runs the same Python in the browser, starting from worker.py.
"""
