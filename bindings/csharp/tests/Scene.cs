using System;

namespace Deem.Tests
{
    /// <summary>tests/bindings/scene.c, line for line.</summary>
    internal sealed class Scene : IDisposable
    {
        private const int Agents = 12, Ticks = 240, Prey = 4, Bushes = 5, FirstPrey = 100;

        private readonly Agent[] _agents = new Agent[Agents];
        private readonly Blackboard _orderParameters;
        private readonly byte[] _snapshot = new byte[1 << 16];
        private readonly Candidate[] _best = new Candidate[3];
        private readonly float[] _berries = new float[Bushes];
        private long _tick;

        public Scene()
        {
            Ai = new Reasoner(new ReasonerOptions { Seed = 7, EndOrder = (call, reason) => NoteEnd(6, call, reason) });
            Ai.AddBlueprint("hunt", ListPrey, isLegal: call => AskAbout(3, call) > 0.125f, produceInstance: BeginHunt,
                endInstance: (call, reason) => NoteEnd(2, call, reason));
            Ai.AddBlueprint("gather", ListBushes);
            Ai.AddInput("sight", call => AskAbout(5, call), costly: true);
            Ai.AddInput("danger", call => AskAbout(6, call), perAgent: true);
            Ai.AddColumnInput("shade", ReadShade);
            Ai.AddAction("work", UpdateWork, StartWork, (call, reason) => NoteEnd(5, call, reason));
            Ai.AddInstant("coin", TossCoin);
            Ai.LoadFile(ModelPath);
            _orderParameters = Ai.CreateBoard();
            _orderParameters.SetInt("effort", 3);
            for (int number = 0; number < Agents; number++)
            {
                AddAgent(number);
            }
        }

        public static string ModelPath => Outside.InTree("tests/bindings/scene.json");

        public Reasoner Ai { get; }

        public long Hash { get; private set; }

        public void Play(int ticks = Ticks)
        {
            for (long end = _tick + ticks; _tick < end; _tick++)
            {
                long number = _tick % Agents;
                if (_tick % 17 == 16)
                {
                    _agents[number].Destroy();
                    AddAgent(number);
                }
                if (_tick % 7 == 6)
                {
                    _agents[number].Order("flee", (ulong)_tick, _orderParameters);
                }
                if (_tick % Ticks == Ticks / 2)
                {
                    Check.That(Ai.TrySave(_snapshot, out int size));
                    Ai.Tick(1);
                    Ai.Restore(_snapshot.AsSpan(0, size));
                }
                Ai.Tick(0.125);
                for (int i = 0, count = _agents[number].Query(_best); i < count; i++)
                {
                    Note((long)_best[i].ContextId);
                    Note((long)((double)_best[i].Score * (1 << 30)));
                }
            }
        }

        public void Dispose() => Ai.Dispose();

        private static long NumberOf(Call call) => call.Agent.Board.GetInt("number");

        private void Note(long value) => Hash = ((Hash * 65599) + value + 1) % int.MaxValue;

        private void NoteCall(long kind, Call call)
        {
            Note(kind);
            Note(NumberOf(call));
            Note((long)call.ContextId);
        }

        private void NoteEnd(long kind, Call call, Reason reason)
        {
            NoteCall(kind, call);
            Note((long)reason);
        }

        private float Ask(long question, long number, long thing)
        {
            long seed = ((((((_tick + number) / 4 * 8) + question) * Agents) + number) * 128) + thing;
            long mixed = seed * 7919 % 65521;
            return mixed * mixed % 10007 % 17 / 16f;
        }

        private float AskAbout(long question, Call call) => Ask(question, NumberOf(call), (long)call.ContextId);

        private void ListPrey(Call call, Contexts contexts)
        {
            long number = NumberOf(call);
            for (long id = FirstPrey; id < FirstPrey + Prey; id++)
            {
                contexts.Add(id).SetFloat("meat", Ask(0, number, id)).SetBool("asleep", Ask(1, number, id) > 0.5f)
                    .SetInt("effort", id - FirstPrey + 2).SetString("kind", id % 2 == 1 ? "boar" : "deer")
                    .SetVec3("place", new Vec3(Ask(2, number, id), 1, 0));
            }
        }

        private bool BeginHunt(Call call, Instance instance)
        {
            NoteCall(1, call);
            return AskAbout(4, call) > 0.125f;
        }

        private void ListBushes(Call call, Contexts contexts)
        {
            for (int id = 0; id < Bushes; id++)
            {
                _berries[id] = Ask(0, NumberOf(call), id);
            }
            contexts.AddRange(Bushes);
            contexts.SetFloats("berries", _berries);
        }

        private void ReadShade(Column column, Span<float> values)
        {
            for (int row = 0; row < column.Count; row++)
            {
                values[row] = AskAbout(7, column[row]);
            }
        }

        private void StartWork(Call call)
        {
            NoteCall(call.IsResumed ? 4 : 3, call);
            if (!call.IsResumed)
            {
                call.Parameters.SetInt("done", 0);
            }
        }

        private Status UpdateWork(Call call)
        {
            long done = call.Parameters.GetInt("done");
            call.Parameters.SetInt("done", done + 1);
            Note(done);
            return done >= call.Parameters.GetInt("effort") ? Status.Success : Status.Running;
        }

        private bool TossCoin(Call call)
        {
            double draw = call.Random();
            Note((long)(draw * (1 << 30)));
            return draw < 0.5;
        }

        private void AddAgent(long number)
        {
            Blackboard board = (_agents[number] = Ai.CreateAgent("forager")).Board;
            board.SetInt("number", number);
            board.SetFloat("tired", Ask(1, number, 0));
            board.SetVec3("home", new Vec3(0, Ask(2, number, 0), 0.5f));
        }
    }
}
