namespace Deem.Tests
{
    /// <summary>Small models, written with single quotes.</summary>
    internal static class Models
    {
        public static string Json(string text) => text.Replace('\'', '"');

        public static string WithOptions(string options, string more = "") =>
            Json($"{{{more} 'profiles': {{'p': {{'options': [{options}]}}}}}}");

        /// <summary>Loads the profile "p" with these options, and creates an agent of it.</summary>
        public static Agent Spawn(this Reasoner ai, string options, string more = "", object? user = null)
        {
            ai.LoadText("model", WithOptions(options, more));
            return ai.CreateAgent("p", user);
        }

        public static Agent SpawnToRun(this Reasoner ai, string leaf, object? user = null) =>
            ai.Spawn($"{{'name': 'only', 'behavior': '{leaf}'}}", user: user);

        public static void TickTimes(this Reasoner ai, int times, double deltaTime = 1)
        {
            for (int tick = 0; tick < times; tick++)
            {
                ai.Tick(deltaTime);
            }
        }
    }
}
