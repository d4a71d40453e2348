// The world of tests/bench/skirmish.h, which both sides share.
using System;
using static Deem.Bench.Contest;

namespace Deem.Bench
{
    internal sealed class Thing
    {
        public float Trait0, Trait1, Trait2, X, Y;
        public bool IsAlive;
    }

    internal sealed class Soldier
    {
        /// <summary>The first two are its place, and the third its armor.</summary>
        public readonly float[] Stats = new float[SkirmishWorld.Stats];
        public readonly int[] SeenCounts = new int[SkirmishWorld.Kinds];
        public int Number;
        public uint Sum;

        public int Seen(int kind, int index) => (256 * kind) + (((7 * Number) + (5 * index)) & 255);

        public float DistanceTo(Thing thing)
        {
            float x = Stats[0] - thing.X, y = Stats[1] - thing.Y;
            return MathF.Sqrt((x * x) + (y * y));
        }

        public float ThreatOf(Thing thing) => thing.Trait0 * (1 - Stats[2]);

        /// <summary>The only action. It says whether it has succeeded.</summary>
        public bool Update(int option, int id, ref int updates)
        {
            Sum = (Sum * 31) + (uint)((1024 * option) + id + 1);
            return ++updates == 48;
        }
    }

    internal sealed class SkirmishWorld
    {
        public const int Agents = 200, Profiles = 10, Options = 25, Stats = 12, Kinds = 3, MostSeen = 30;
        public const int TickRate = 64, Salt = 1 << 24;
        private const int Ticks = 640;

        public readonly Soldier[] Soldiers = Array.ConvertAll(new int[Agents], _ => new Soldier());
        public readonly Thing[] Things = Array.ConvertAll(new int[Kinds * 256], _ => new Thing());
        private int _tick;

        public bool IsInSight(Soldier soldier, int id) => (Mix((4 * Salt) + Pair(soldier, id)) & 1) != 0;

        public float PathTo(Soldier soldier, int id) => Unit((5 * Salt) + Pair(soldier, id));

        public (double Nanoseconds, uint Checksum) Play(Action tick)
        {
            long nanoseconds = 0;
            for (_tick = 0; _tick < Ticks; _tick++)
            {
                MoveSoldiers();
                MoveThings();
                long start = Now;
                tick();
                nanoseconds += Now - start;
            }
            uint checksum = 0;
            Array.ForEach(Soldiers, soldier => checksum += soldier.Sum);
            return ((double)nanoseconds / (Ticks * Agents), checksum);
        }

        private int Pair(Soldier soldier, int id) => (1024 * ((256 * (_tick / 32)) + soldier.Number)) + id;

        private int SecondOf(int number) => (_tick + (number % 64)) / 64;

        // Moves in a straight line to a new random value every second.
        private float Wave(int number)
        {
            int second = (64 * number) + SecondOf(number);
            uint along = (uint)(_tick + number) % 64;
            uint sum = ((Mix(second) >> 8) * (64 - along)) + ((Mix(second + 1) >> 8) * along);
            return (int)(sum >> 6) * (1f / Salt);
        }

        private void MoveSoldiers()
        {
            for (int number = 0; number < Agents; number++)
            {
                Soldier soldier = Soldiers[number];
                soldier.Number = number;
                for (int i = 0; i < Stats; i++)
                {
                    soldier.Stats[i] = Wave((16 * number) + i + 1);
                }
                for (int kind = 0; kind < Kinds; kind++)
                {
                    uint draw = Mix((3 * Salt) + (64 * ((4 * number) + kind)) + SecondOf(number));
                    soldier.SeenCounts[kind] = (int)(draw % ((kind == 0 ? MostSeen : 10) + 1));
                }
            }
        }

        private void MoveThings()
        {
            for (int id = 0; id < Things.Length; id++)
            {
                Thing thing = Things[id];
                int first = 4096 + (8 * id);
                (thing.Trait0, thing.Trait1, thing.Trait2) = (Wave(first), Wave(first + 1), Wave(first + 2));
                (thing.X, thing.Y) = (Wave(first + 3), Wave(first + 4));
                thing.IsAlive = Mix((2 * Salt) + (64 * id) + SecondOf(id)) % 8 != 0;
            }
        }
    }
}
