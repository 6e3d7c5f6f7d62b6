-- The main file under which a test file runs. It is given that file's path. Private.

require("engine.testing").load(arg[1])
