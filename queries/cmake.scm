; CMake. A build file is read as its commands in order, each with its arguments.

(normal_command (identifier) @command.name) @command

; The commands that open, turn and close blocks. Conditions and loops name variables too.
[(if_command) (elseif_command) (else_command) (endif_command)
 (foreach_command) (endforeach_command) (while_command) (endwhile_command)
 (function_command) (endfunction_command) (macro_command) (endmacro_command)] @command

; How deep a command stands, which decides whether what it sets up holds for the rest of the file.
(body) @block

(argument) @argument

[(line_comment) (bracket_comment)] @comment
