using System;
using System.Globalization;
using System.Linq;
using System.Runtime.InteropServices;

namespace Deem.Bench
{
    internal interface ISide
    {
        /// <summary>Plays the whole workload once, and gives the time for one tick of one agent.</summary>
        (double Nanoseconds, uint Checksum) PlayRound();
    }

    /// <summary>The method of docs/performance.md, with more rounds to warm up, for the sake of the JIT.</summary>
    internal static class Contest
    {
        private const int WarmRounds = 4, TimedRounds = 7;
        private const int ThreadCpuClock = 3;

        /// <summary>This thread's processor time, in nanoseconds.</summary>
        public static long Now => clock_gettime(ThreadCpuClock, out TimeSpec time) == 0
            ? (time.Seconds * 1_000_000_000) + time.Nanoseconds
            : throw new InvalidOperationException("The thread's clock cannot be read.");

        public static void Play(string workload, string checksum, ISide byHand, (string Name, ISide Side)[] rivals)
        {
            (string Name, ISide Side)[] sides = rivals.Prepend(("by hand", byHand)).ToArray();
            double[][] times = sides.Select(_ => new double[WarmRounds + TimedRounds]).ToArray();
            for (int round = 0; round < WarmRounds + TimedRounds; round++)
            {
                for (int i = 0; i < sides.Length; i++)
                {
                    (double time, uint sum) = sides[i].Side.PlayRound();
                    times[i][round] = time;
                    if (sum.ToString(CultureInfo.InvariantCulture) != checksum)
                    {
                        throw new InvalidOperationException($"{workload} {sides[i].Name} gave {sum}, not {checksum}.");
                    }
                }
            }
            double baseline = Median(times[0]);
            for (int i = 1; i < sides.Length; i++)
            {
                double time = Median(times[i]);
                Console.WriteLine($"  {workload + " " + sides[i].Name,-24} by hand {baseline,6:F0} ns   " +
                    $"deem {time,6:F0} ns   ratio {baseline / time:F2}");
            }
        }

        public static uint Mix(int number)
        {
            uint x = (uint)number;
            x = (x ^ (x >> 16)) * 0x7feb352d;
            x = (x ^ (x >> 15)) * 0x846ca68b;
            return x ^ (x >> 16);
        }

        public static float Unit(int number) => (int)(Mix(number) >> 8) * (1f / (1 << 24));

        private static double Median(double[] times) =>
            times.Skip(WarmRounds).OrderBy(time => time).ElementAt(TimedRounds / 2);

        [DllImport("libc")]
        private static extern int clock_gettime(int clock, out TimeSpec time);

        private struct TimeSpec
        {
            public long Seconds, Nanoseconds;
        }
    }
}
