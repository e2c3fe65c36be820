# The README's recording. From the top of the repository, with conclave on the PATH: vhs docs/demo.tape
Output docs/demo.gif
Require conclave

Set Shell bash
Set FontFamily "DejaVu Sans Mono"
Set FontSize 15
Set Width 1220
Set Height 700
Set Padding 8
Set Framerate 12

Type "conclave maekawa --theme dark"
Enter
Sleep 1.5s

# Step, then let the messages glide.
Right@600ms 4
Sleep 1.2s
Space
Sleep 3s
Right@700ms 7
Sleep 1s

# What if node 3 dies now?
Type "3"
Sleep 700ms
Type "x"
Sleep 1s
Space
Sleep 7s

# The same run as a space-time diagram, and back in time.
Type "y"
Type "z"
Sleep 2.5s
Left@300ms 8
Sleep 2s
