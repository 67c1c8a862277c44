// With no arguments it runs the tests, in a folder that has market.bin.
return args.Length == 0 ? Check.RunAll() : Scene.Play(args[0], args[1], args[2]);
