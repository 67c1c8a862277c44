using StandIn;

return Check.RunAll(afterEach: () =>
{
    string log = string.Join('\n', Engine.Log);
    Engine.UnloadScene();
    Check.Equal("", log);
});
