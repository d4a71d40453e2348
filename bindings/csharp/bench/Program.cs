using System;
using System.IO;
using System.Runtime.InteropServices;

namespace Deem.Bench
{
    /// <summary>Times deem beside loops written in C#: Deem.Bench FOLDER_OF_MODELS</summary>
    internal static class Program
    {
        public static void Main(string[] args)
        {
            Console.WriteLine(RuntimeInformation.FrameworkDescription);
            using var inBulk = new TargetsByDeem(Model("targets"), inBulk: true);
            using var byValue = new TargetsByDeem(Model("targets"), inBulk: false);
            Play("targets", new TargetsByHand(), ("in bulk", inBulk), ("value by value", byValue));
            Play("skirmish", new SkirmishByHand(),
                ("with inputs", new SkirmishByDeem(Model("skirmish"), withFormulas: false)),
                ("with formulas", new SkirmishByDeem(Model("skirmish-formulas"), withFormulas: true)));

            string Model(string name) => Path.Combine(args[0], $"{name}.json");

            void Play(string workload, ISide byHand, params (string Name, ISide Side)[] rivals)
            {
                string checksum = File.ReadAllText(Path.Combine(args[0], $"{workload}.checksum")).Trim();
                Contest.Play(workload, checksum, byHand, rivals);
            }
        }
    }
}
