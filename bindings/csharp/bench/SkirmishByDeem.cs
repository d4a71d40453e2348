using static Deem.Bench.SkirmishWorld;

namespace Deem.Bench
{
    /// <summary>deem's side of skirmish, with the callbacks of tests/bench/skirmish.c.</summary>
    internal sealed class SkirmishByDeem : ISide
    {
        private static readonly BoardKey Trait0 = "trait0", Trait1 = "trait1", Trait2 = "trait2", X = "x", Y = "y";

        private readonly string _model;
        private readonly bool _withFormulas;

        public SkirmishByDeem(string model, bool withFormulas) => (_model, _withFormulas) = (model, withFormulas);

        public (double Nanoseconds, uint Checksum) PlayRound()
        {
            var world = new SkirmishWorld();
            using var ai = new Reasoner();
            AddBlueprintsAndActions(ai, world.Things);
            AddInputs(ai, world);
            ai.LoadFile(_model);
            for (int number = 0; number < Agents; number++)
            {
                ai.CreateAgent($"profile{number % Profiles}", world.Soldiers[number]);
            }
            return world.Play(() => ai.Tick(1.0 / TickRate));
        }

        private void AddBlueprintsAndActions(Reasoner ai, Thing[] things)
        {
            for (int i = 0; i < Kinds; i++)
            {
                int kind = i;
                ai.AddBlueprint($"kind{kind}",
                    (call, contexts) => ListSeen(call.GetUser<Soldier>(), kind, things, contexts),
                    isLegal: call => things[call.ContextId].IsAlive);
            }
            for (int i = 0; i < Options; i++)
            {
                int option = i;
                ai.AddAction($"option{option}", (Call call, ref int updates) =>
                    call.GetUser<Soldier>().Update(option, (int)call.ContextId, ref updates)
                        ? Status.Success
                        : Status.Running);
            }
        }

        private void ListSeen(Soldier soldier, int kind, Thing[] things, Contexts contexts)
        {
            for (int i = 0; i < soldier.SeenCounts[kind]; i++)
            {
                int id = soldier.Seen(kind, i);
                Thing thing = things[id];
                Context context = contexts.Add(id)
                    .SetFloat(Trait0, thing.Trait0).SetFloat(Trait1, thing.Trait1).SetFloat(Trait2, thing.Trait2);
                if (_withFormulas)
                {
                    context.SetFloat(X, thing.X).SetFloat(Y, thing.Y);
                }
            }
        }

        private void AddInputs(Reasoner ai, SkirmishWorld world)
        {
            for (int i = 0; i < Stats; i++)
            {
                int stat = i;
                ai.AddInput($"stat{stat}", call => call.GetUser<Soldier>().Stats[stat], perAgent: true);
            }
            ai.AddInput("sight", call => world.IsInSight(call.GetUser<Soldier>(), (int)call.ContextId) ? 1 : 0,
                costly: true);
            ai.AddInput("path", call => world.PathTo(call.GetUser<Soldier>(), (int)call.ContextId), costly: true);
            if (!_withFormulas)
            {
                ai.AddInput("dist", call => call.GetUser<Soldier>().DistanceTo(world.Things[call.ContextId]));
                ai.AddInput("threat", call => call.GetUser<Soldier>().ThreatOf(world.Things[call.ContextId]));
            }
        }
    }
}
