; CMake. A build file is read as its commands in order, each with its arguments.

(normal_command (identifier) @command.name) @command

; Conditions and loops name variables too. The others only open or close a block.
[(if_command) (elseif_command) (foreach_command) (while_command)] @command

; How deep a command stands, which decides whether what it sets up holds for the rest of the file.
(body) @block

(argument) @argument

[(line_comment) (bracket_comment)] @comment
